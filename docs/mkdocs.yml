# `regelwerk docs` reads this file, and hands MkDocs the pages that it has generated.
site_name: regelwerk
site_description: The rules of the board games Dyade and Diabolo, to learn, look up and play.
copyright: >-
  The games belong to their authors and publishers: Dyade appeared at Buchholz Verlag, and Diabolo,
  by Gilbert Obermair, at F. X. Schmid. This is an unofficial account, in our own words and drawings.

theme:
  name: material
  custom_dir: theme
  language: en
  font: false
  logo: assets/logo.svg
  favicon: assets/logo.svg
  features: [navigation.tabs, navigation.sections, content.code.copy]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/white-balance-sunny, name: Switch to light }

extra:
  generator: false
  # Only makes the theme include partials/alternate.html. Given a list, it would fetch a sitemap for each entry.
  alternate: true
extra_css: [assets/diagrams.css, assets/site.css, assets/print.css]
extra_javascript: [assets/site.js, assets/search.js]

plugins: [search]
# MkDocs would leave out a game of this name.
exclude_docs: "!/templates/"

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - tables
  - toc: { permalink: true, toc_depth: 2 }
  - pymdownx.highlight
  - pymdownx.superfences

validation:
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

# A page that is missing here appears under "More", and fails a test.
nav:
  - Home: index.md
  - Dyade:
      - How to play: dyade/index.md
      - Rules: dyade/rules.md
      - Open questions: dyade/questions.md
      - What is proved: dyade/proved.md
      - Print the board: dyade/boards.md
  - Diabolo:
      - How to play: diabolo/index.md
      - Rules: diabolo/rules.md
      - Open questions: diabolo/questions.md
      - What is proved: diabolo/proved.md
      - Print a board: diabolo/boards.md
  - Play: play.md
  - Findings: findings.md
  - Manual:
      - Overview: manual/index.md
      - Tutorials:
          - manual/interpretations.md
          - manual/tutorial.md
          - manual/testing-a-port.md
          - manual/playing.md
      - How to check rules:
          - manual/comparing.md
          - manual/house-rules.md
          - manual/claims.md
          - manual/proving.md
          - manual/testing-rules.md
          - manual/simulating.md
          - manual/endings.md
          - manual/editions.md
          - manual/site.md
      - How to port:
          - manual/port-recipes.md
          - manual/export.md
          - manual/openspiel.md
      - How to play and print:
          - manual/playground.md
          - manual/boards.md
          - manual/diagrams.md
      - Reference:
          - manual/commands.md
          - manual/json.md
          - manual/python.md
          - manual/measures.md
          - manual/cache.md
          - manual/figures.md
          - manual/games.md
          - manual/notation.md
          - manual/language.md
          - manual/vocabulary.md
          - manual/conform.md
          - The JavaScript engine: manual/javascript.md
          - manual/addresses.md
      - Explanation:
          - manual/proofs.md
          - manual/vectors.md
          - manual/dead-positions.md
          - manual/site-sources.md
          - architecture.md
  - Specification:
      - Overview: spec/README.md
      - Dyade: spec/dyade/README.md
      - Diabolo: spec/diabolo/README.md
      - Board files: spec/diabolo/board-format.md
      - Game records: spec/records.md
      - The engine protocol: spec/protocol.md
      - Conformance vectors: spec/vectors/README.md

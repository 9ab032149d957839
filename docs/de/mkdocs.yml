INHERIT: ../mkdocs.yml
site_description: Die Regeln der Brettspiele Dyade und Diabolo zum Lernen, Nachschlagen und Spielen.
copyright: >-
  Die Spiele gehören ihren Autoren und Verlagen: Dyade erschien im Buchholz Verlag, Diabolo von
  Gilbert Obermair bei F. X. Schmid. Dies ist eine inoffizielle Darstellung in eigenen Worten und Zeichnungen.

theme:
  custom_dir: ../theme
  language: de
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Dunkel anzeigen }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/white-balance-sunny, name: Hell anzeigen }

# MkDocs cannot see the English pages from here. The links to them are checked in the finished site.
validation:
  nav:
    not_found: ignore

nav:
  - Start: index.md
  - Dyade:
      - So wird gespielt: dyade/index.md
      - Regeln: dyade/rules.md
      - Offene Fragen: dyade/questions.md
      - Beweise (englisch): ../dyade/proved/
      - Spielplan drucken: dyade/boards.md
  - Diabolo:
      - So wird gespielt: diabolo/index.md
      - Regeln: diabolo/rules.md
      - Offene Fragen: diabolo/questions.md
      - Beweise (englisch): ../diabolo/proved/
      - Spielplan drucken: diabolo/boards.md
  - Spielen: play.md
  - Handbuch (englisch): ../manual/

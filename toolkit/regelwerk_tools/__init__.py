"""What users run: the command line, conformance, diagrams, the site and analysis."""

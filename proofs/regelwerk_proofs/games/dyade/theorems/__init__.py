"""What is proved of Dyade, a module to a topic."""

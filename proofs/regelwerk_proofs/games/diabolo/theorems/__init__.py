"""What is proved of Diabolo, a module to a topic."""

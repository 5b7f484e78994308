"""What runs: the command line, the Faust agents, the model registry and the console."""

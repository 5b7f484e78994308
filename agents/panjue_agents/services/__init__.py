"""Real Kafka and Redis on this machine's loopback, for the demo, development and tests."""

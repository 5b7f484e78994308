"""The model registry in Redis, and how a running process follows it."""

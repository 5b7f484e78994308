"""The error that the agents add to the library's."""

from panjue.errors import PanjueError


class ServiceError(PanjueError):
    """Kafka or Redis is missing, out of reach or wrongly set up. The message holds no secret."""

"""Services, a worker and invented judgments, in one go."""

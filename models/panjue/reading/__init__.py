"""Files and payloads, read into judgments."""

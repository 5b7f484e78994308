"""Files and messages → judgments. `payload` reads a message, `record` a dict and `files` paths."""

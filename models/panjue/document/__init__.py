"""What the layout of a judgment says: sections, heading and parties."""

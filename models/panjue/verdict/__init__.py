"""From tags to what stands for each defendant."""

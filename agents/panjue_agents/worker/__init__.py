"""The extract agent: judgments in; summaries, review items and rejections out."""

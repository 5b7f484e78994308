"""The stream benchmark's baseline: a plain Faust agent, on default settings, that only forwards messages."""

import os

import faust

PREFIX = os.environ["PANJUE_PREFIX"]
app = faust.App(
    f"{PREFIX}.workers", broker=f"kafka://{os.environ['PANJUE_BROKER']}", topic_disable_leader=True
)
judgments = app.topic(f"{PREFIX}.judgments", value_serializer="raw")
forwarded = app.topic(f"{PREFIX}.summaries", value_serializer="raw")


@app.agent(judgments)
async def forward(stream):
    async for key, value in stream.items():
        await forwarded.send(key=key, value=value)


if __name__ == "__main__":
    app.main()

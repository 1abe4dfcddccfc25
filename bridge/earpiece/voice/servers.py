"""What the engines that ask an OpenAI-compatible server share."""

from earpiece.llm.connection import Connection


async def model_notice(connection: Connection) -> str:
    """A warning if the model in use is to be shut down, or else nothing."""
    offer = await connection.offer()
    if not offer.notice:
        return ""
    cure = "Empty the Model box, and Earpiece picks another." if offer.replaceable else "The server lists no successor."
    return f"{offer.notice} {cure}"

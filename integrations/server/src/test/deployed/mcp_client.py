"""Uses Larch through the official Python client. Usage: mcp_client.py URL, or mcp_client.py COMMAND ARGUMENT..."""

import asyncio
import os
import ssl
import sys

import httpx2
from mcp import Client, MCPError, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client


async def use(client: Client, mode: str) -> None:
    assert "remember" in [tool.name for tool in (await client.list_tools()).tools]
    text = f"The python named {mode} sleeps in São Paulo."
    stored = await client.call_tool("remember", {"text": text})
    found = await client.call_tool("recall", {"query": text, "k": 1})
    assert found.structured_content["hits"][0]["id"] == stored.structured_content["id"], found
    assert (await client.call_tool("recall", {})).is_error
    try:
        await client.call_tool("dream", {})
    except MCPError as refusal:
        if refusal.code != -32602:
            raise
    else:
        raise AssertionError("An unknown tool was called.")
    print(client.protocol_version)


async def main(target: str, arguments: list[str]) -> None:
    for mode in ("legacy", "auto"):
        if arguments:
            command = StdioServerParameters(command=target, args=arguments, env=dict(os.environ))
            async with Client(command, mode=mode) as client:
                await use(client, mode)
        else:
            async with (
                httpx2.AsyncClient(
                    headers={"Authorization": "Bearer " + os.environ["LARCH_TOKEN"]},
                    verify=ssl.create_default_context(cafile=os.environ["NODE_EXTRA_CA_CERTS"]),
                    trust_env=False,
                    timeout=60,
                ) as http,
                Client(streamable_http_client(target, http_client=http), mode=mode) as client,
            ):
                await use(client, mode)


asyncio.run(main(sys.argv[1], sys.argv[2:]))

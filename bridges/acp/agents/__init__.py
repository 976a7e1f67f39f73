"""What each built-in agent's ACP program needs beyond the protocol, in one module for each agent.

The rest of an agent is described in `protocol/agents/`. This part cannot be there, because it reads files and
uses asyncio, which neither the rules nor the hook may import. The description's `acp_quirks` names
the class here, so nothing is registered in this package.
"""

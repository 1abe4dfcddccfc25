"""Getting the module and its companion system into Foundry VTT."""

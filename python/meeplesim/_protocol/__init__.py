"""JSON-RPC 2.0, a message a line: the server, and bots that speak the same messages."""

"""The Python API, the command and the protocol. One game often serves as the example."""

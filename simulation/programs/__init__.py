"""Games that are programs of their own, in any language. docs/engines.md has the protocol."""

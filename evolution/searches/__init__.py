"""The searches. `evolution.methods` names them."""

"""Getting data out, and into another installation."""

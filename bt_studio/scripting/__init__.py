"""What `import bt_studio as bt` offers. Only `storing` starts Django."""

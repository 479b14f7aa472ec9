"""What the functions return. Each result describes itself as tables or as a scene."""

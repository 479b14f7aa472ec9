"""Trees as pictures. `scene` decides what is shown, and each format only how."""

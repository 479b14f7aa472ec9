"""What every layer needs: checks of arguments, numbers as text, and errors."""

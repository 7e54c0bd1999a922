"""What every part needs: errors, limits, files, and messages with their catalogue."""

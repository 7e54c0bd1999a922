"""Every word that rivercross says or reads, in English and Chinese."""

"""What users hold: enclosures and certificates, with their conveniences."""

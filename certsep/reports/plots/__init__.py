"""Certificates, and the paper's figures, as pictures."""

"""The rules that give the gaps of neurons and of networks."""

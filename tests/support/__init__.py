"""Shared by the tests: an exact reference perceptron, a server to test against, and a driver for the page."""

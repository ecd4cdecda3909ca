"""Learns a recogniser from labelled logs. The live assistant never imports this."""

"""The two POMDPs, after Pineau's thesis proposal. It gives no numbers, so all are our own."""

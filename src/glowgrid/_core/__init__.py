"""Python types and errors over the C core. No rule of either game lives here."""

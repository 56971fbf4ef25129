"""What players ask about battles."""

"""Write an audited hand in another format, or refuse it. Conversion never repairs."""

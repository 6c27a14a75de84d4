"""This package refreshes the bundled catalogue from NCBI."""

"""What any program needs: jobs, errors, text, storage and compiled kernels."""

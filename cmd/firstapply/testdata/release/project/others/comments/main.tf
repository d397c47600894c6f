# firstapply:ignore cycle
locals {}

# firstapply:ignore cycle nothing loops here
locals {}

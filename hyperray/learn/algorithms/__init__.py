"""PPO, SAC and TD3, with their networks and their optimiser."""

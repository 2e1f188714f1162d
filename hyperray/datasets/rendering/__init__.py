"""From a recipe to labelled samples: scenes, poses, frames and labels."""

package game

// UnlurGoals gives tests the goals that no rule set has yet.
var UnlurGoals = unlurGoals

set.seed(28)
insert <- function(tree, key) {
  if (is.null(tree)) return(list(key = key, left = NULL, right = NULL))
  if (key < tree$key) tree$left <- insert(tree$left, key) else tree$right <- insert(tree$right, key)
  tree
}
depth <- function(tree) if (is.null(tree)) 0 else 1 + max(depth(tree$left), depth(tree$right))
tree <- NULL
for (key in runif(30000)) tree <- insert(tree, key)
depth(tree)

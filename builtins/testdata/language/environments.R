say <- function(expr) tryCatch(print(expr), error = function(e) cat("Error:", conditionMessage(e), "\n"))
e <- new.env(); assign("a", 1, envir = e); e$b <- 2; e[["c"]] <- 3; e$.hidden <- 4
ls(e); ls(e, all.names = TRUE); ls(e, pattern = "^[ab]"); length(e); sort(names(e)); mget(c("a", "z"), envir = e, ifnotfound = 0)
exists("a", e); exists("sum", e, inherits = FALSE); exists("sum", mode = "numeric"); get0("none", ifnotfound = 7); say(get("none"))
rm("a", envir = e); rm(list = "b", envir = e); ls(e); as.list(e); unlist(eapply(e, function(v) v * 2))
e$v <- 1:3; w <- e$v; e$v[2] <- 0L; w; e$v
lockBinding("c", e); say(e$c <- 1); bindingIsLocked("c", e); unlockBinding("c", e); e$c <- 9; e$c
lockEnvironment(e); say({ e$new <- 1 }); environmentIsLocked(e)
environmentName(globalenv()); environmentName(baseenv()); environmentName(emptyenv()); globalenv(); emptyenv()
counter <- function() { n <- 0; function() n <<- n + 1 }
tick <- counter(); tick(); tick(); environment(tick)$n; identical(parent.env(environment(tick)), globalenv())
f <- function() hidden; environment(f) <- list2env(list(hidden = 5)); f()
delayedAssign("late", { cat("now\n"); 1 }); late + late
say((function() pi <<- 3)()); as.environment(list(q = 1))$q; as.environment(1)
child <- new.env(); parent.env(child) <- e; get("c", child); say(parent.env(emptyenv()))

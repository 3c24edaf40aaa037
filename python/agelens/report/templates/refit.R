# Refits Table 4 in base R, and writes refit.csv. Run it in this folder: Rscript refit.R
{% if is_simulated %}
# SIMULATED DATA
{% endif %}
scores <- c({{ scores | map("tojson") | join(", ") }})
numbers <- c({{ numbers | map("tojson") | join(", ") }})
categories <- c({{ categories | map("tojson") | join(", ") }})

as_text <- c("ad_id", "cell", categories)
pairs <- read.csv("estimation_sample.csv", colClasses = setNames(rep("character", length(as_text)), as_text),
                  na.strings = "", encoding = "UTF-8")

refit <- function(rows) {
  # A level whose outcome never varies has no finite coefficient, and leaves with its rows.
  levelled <- c(categories, numbers[vapply(numbers, function(name) all(rows[[name]] %in% 0:1), TRUE)])
  size <- Inf
  while (nrow(rows) < size) {
    size <- nrow(rows)
    for (name in levelled) rows <- rows[!ave(rows$against_older, rows[[name]]) %in% 0:1, ]
  }
  if (length(unique(rows$against_older)) < 2) return(NULL)
  varies <- vapply(c(scores, numbers, categories), function(name) length(unique(rows[[name]])) > 1, TRUE)
  fit <- glm(reformulate(names(which(varies)), "against_older"), binomial("probit"), rows, epsilon = 1e-15, maxit = 200)
  beta <- na.omit(coef(fit))
  x <- model.matrix(fit)[, names(beta)]
  index <- fit$linear.predictors
  if (fit$deviance < 1e-6 || !fit$converged) return(NULL)

  # The sandwich, from the observed Hessian and with the factor G / (G - 1).
  residual <- dnorm(index) / ifelse(fit$y == 1, pnorm(index), -pnorm(-index))
  influence <- rowsum(residual * x, rows$ad_id) %*% solve(t(x) %*% (residual * (residual + index) * x))
  kept <- intersect(scores, names(beta))
  jacobian <- mean(dnorm(index)) * outer(kept, names(beta), "==") - outer(beta[kept], colMeans(index * dnorm(index) * x))
  variance <- colSums((influence %*% t(jacobian))^2) * nrow(influence) / (nrow(influence) - 1)
  data.frame(cell = rows$cell[1], term = kept, estimate = beta[kept] * mean(dnorm(index)),
             std_error = sqrt(variance), n = nrow(rows), row.names = NULL)
}

results <- do.call(rbind, unname(lapply(split(pairs, pairs$cell), refit)))
write.csv(results, "refit.csv", row.names = FALSE)
print(results, digits = 3)

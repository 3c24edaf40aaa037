{% macro vector(names) %}c({{ names | map("tojson") | join(", ") }}){% endmacro %}
# Refits the main results in base R. Run it in this folder: Rscript refit.R
{% if is_simulated %}
# SIMULATED DATA
{% endif %}
read_sample <- function(file, as_text) {
  read.csv(file, colClasses = setNames(rep("character", length(as_text)), as_text), na.strings = "", encoding = "UTF-8")
}
show <- function(results, file) {
  write.csv(results, file, row.names = FALSE)
  print(results, digits = 3)
}

# The gaps, written to refit_gaps.csv: the reference group's lead over each arm.
outcomes <- {{ vector(applications.outcomes) }}
controls <- {{ vector(applications.numbers + applications.categories) }}
models <- {{ vector(applications.models) }}
applications <- read_sample("application_sample.csv", {{ vector(applications.texts) }})
arms <- sort(unique(applications$arm[applications$is_reference == 0]))

as_columns <- function(values) if (is.character(values)) outer(values, unique(values), "==") * 1 else values
centred <- function(x, by, weight) {
  within <- x - (rowsum(x * weight, by) / c(rowsum(weight, by)))[match(by, sort(unique(by))), , drop = FALSE]
  within[, colSums(within^2) < 1e-20 * colSums(x^2)] <- 0  # only rounding is left
  within
}

refit_gaps <- function(outcome, model) {
  used <- if (model != "raw") controls
  rows <- applications[complete.cases(applications[c(outcome, "weight", used)]) & applications$weight > 0, ]
  if (length(unique(rows$gap_cluster)) < 2) return(NULL)
  effects <- if (model == "fixed_effects") rows$ad_id else rep("all", nrow(rows))
  x <- do.call(cbind, c(list(outer(rows$arm, arms, "==") * 1), lapply(rows[used], as_columns)))
  within <- centred(x, effects, rows$weight)
  fit <- lm.wfit(within, c(centred(cbind(rows[[outcome]]), effects, rows$weight)), rows$weight)
  kept <- which(!is.na(fit$coefficients))
  if (!length(kept)) return(NULL)
  x <- within[, kept, drop = FALSE]

  influence <- rowsum(x * rows$weight * fit$residuals, rows$gap_cluster) %*% solve(crossprod(x, rows$weight * x))
  # Effects that lie within clusters count as one parameter.
  n_effects <- length(unique(effects))
  if (nrow(unique(cbind(effects, rows$gap_cluster))) == n_effects) n_effects <- 1
  factor <- nrow(influence) / (nrow(influence) - 1) * (nrow(x) - 1) / (nrow(x) - ncol(x) - n_effects)
  data.frame(outcome, model, arm = arms, estimate = -fit$coefficients[seq_along(arms)],
             std_error = sqrt(colSums(influence^2) * factor)[match(seq_along(arms), kept)], n = nrow(x), row.names = NULL)
}

grid <- expand.grid(model = models, outcome = outcomes, stringsAsFactors = FALSE)
show(do.call(rbind, unname(Map(refit_gaps, grid$outcome, grid$model))), "refit_gaps.csv")
{% if "measures" in applications %}

# The verdict's estimates in points, written to refit_verdict.csv. They are positive against the other groups.
# callback ~ other + other x measures + other x controls + traits + traits x measures | ad
rows <- applications[applications$in_verdict == 1, ]
measures <- {{ vector(applications.measures) }}
index <- {{ vector(applications["index"]) }}
traits <- {{ vector(applications.traits) }}
controls <- c({{ vector(applications.steady) }}, traits)

other <- 1 - rows$is_reference
has_ad_effects <- any(!ave(other, rows$ad_id) %in% 0:1)
columns <- function(names) do.call(cbind, c(list(matrix(0, nrow(rows), 0)), lapply(rows[names], as_columns)))
beside <- cbind(other, other * columns(controls), columns(if (has_ad_effects) traits else c(measures, controls)),
                do.call(cbind, lapply(rows[measures], `*`, columns(traits))))

refit_verdict <- function(terms) {
  x <- cbind(rows[[outcomes[1]]], beside, other * columns(terms))
  x <- centred(x, if (has_ad_effects) rows$ad_id else rep("all", nrow(rows)), rep(1, nrow(rows)))
  data.frame(term = terms, callbacks_per_100 = -100 * tail(lm.fit(x[, -1], x[, 1])$coefficients, length(terms)), row.names = NULL)
}
show(rbind(if (length(index)) refit_verdict(index), refit_verdict(measures)), "refit_verdict.csv")
{% endif %}
{% if pairs %}

# Table 4, written to refit.csv.
scores <- {{ vector(pairs.scores) }}
numbers <- {{ vector(pairs.numbers) }}
categories <- {{ vector(pairs.categories) }}
pairs <- read_sample("estimation_sample.csv", {{ vector(pairs.texts) }})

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

show(do.call(rbind, unname(lapply(split(pairs, pairs$cell), refit))), "refit.csv")
{% endif %}

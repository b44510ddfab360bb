"""The maths of linear regression, as plain functions of numpy arrays."""

from linlab.basis import gaussian, polynomial, sigmoid, with_intercept
from linlab.descent import DivergenceWarning, gradient_descent, stable_limit
from linlab.loss import gradient, hessian, mse
from linlab.solve import least_squares, normal_equation

__all__ = [
    "DivergenceWarning",
    "gaussian",
    "gradient",
    "gradient_descent",
    "hessian",
    "least_squares",
    "mse",
    "normal_equation",
    "polynomial",
    "sigmoid",
    "stable_limit",
    "with_intercept",
]

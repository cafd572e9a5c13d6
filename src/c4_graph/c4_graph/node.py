"""The class that every c4 node derives from."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rcl_interfaces.msg import SetParametersResult
from rclpy.action import ActionClient, ActionServer
from rclpy.exceptions import ParameterException
from rclpy.node import Node

from c4_graph.checks import ignore


class C4Node(Node):
    """Knows the parameters that it was started with, and outlives a senseless request to its parameter services."""

    given: dict[str, Any]  # those parameters' values, declared or not

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name, automatically_declare_parameters_from_overrides=True, **options)

    def declare_parameters(self, namespace: str, parameters: list[Any], ignore_override: bool = False) -> Any:
        """rclpy lists the given parameters only by declaring them all, which is its first call of this.

        They are kept back, because to declare one is to publish it: unchecked, and with any password in it.
        """
        if hasattr(self, "given"):
            return super().declare_parameters(namespace, parameters, ignore_override)
        self.given = {name: value for name, value, _ in parameters if not name.startswith("qos_overrides")}
        return []

    def destroy_node(self) -> None:
        """rclpy leaves actions. They keep DDS open, so its shared memory stays, and others take the end for a death."""
        for each in list(self.waitables):
            if isinstance(each, ActionClient | ActionServer):
                each.destroy()
        super().destroy_node()

    def create_service(self, srv_type: type, srv_name: str, callback: Callable[..., Any], **options: Any) -> Any:
        if srv_type.__module__.startswith("rcl_interfaces."):
            callback = partial(self._serve_parameters, callback)
        return super().create_service(srv_type, srv_name, callback, **options)

    def _serve_parameters(self, serve: Callable[[Any, Any], Any], request: Any, response: Any) -> Any:
        """rclpy's own services raise on some requests, such as a value of an unknown type."""
        try:
            return serve(request, response)
        except (ParameterException, TypeError, ValueError) as error:
            ignore(self, "a parameter service", error)
            refusal, response = SetParametersResult(successful=False, reason=str(error)), type(response)()
            if hasattr(response, "results"):
                response.results = [refusal] * len(request.parameters)
            elif isinstance(getattr(response, "result", None), SetParametersResult):
                response.result = refusal
            return response

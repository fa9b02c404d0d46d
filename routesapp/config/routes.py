"""routes.d/*.yaml"""

from routesapp.config.spec import Name, SkillName, Spec, Trigger


class When(Spec):
    topic: Trigger


class Then(Spec):
    skill: SkillName
    agent: Name | None = None
    reply: bool = True


class RouteSpec(Spec):
    name: Name
    description: str = ""
    when: When
    then: Then
    enabled: bool = True

// Who may answer, and where they are asked: the same facts for an agent and for an approval.

export function approverFacts({ approvers, unknownApprovers, askIn }) {
  const shown = (name) => (unknownApprovers.includes(name) ? `${name} (does not exist)` : name);
  return { Approvers: approvers.map(shown).join(", "), "Asked in": askIn };
}

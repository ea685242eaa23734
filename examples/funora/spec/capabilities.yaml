# Invigil's own file in Funora's format, with two of the capabilities. A runner reads no more than this.
states:
  supported: {}
  degraded: {}
  unknown: {}
  experimental: {}
  unsupported: {}
capabilities:
  orders.list: { initial: supported }
  orders.refund: { initial: unknown }

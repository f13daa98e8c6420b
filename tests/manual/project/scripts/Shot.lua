return { fields = { damage = 1 } }

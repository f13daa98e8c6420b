return { fields = { points = 5 }, hurt = function(self, points) self.points = self.points - points end }

"""A fictional antiquities trade to try Findspot on. No name in it is meant to be anyone's."""

import matplotlib.pyplot as plt

figure, axes = plt.subplots()
axes.plot([0, 5], [-0.5, 10.5])
axes.plot([1, 2, 3, 4], [2, 4, 5, 9], "o")
axes.set(xlabel="Hours of sun", ylabel="Drinks, in tens")

apiVersion: apps/v1
kind: Deployment
metadata:
  name: panjue-trainer
spec:
  replicas: 1 # a second one stands by, and takes over if the first dies
  selector:
    matchLabels: {app: panjue-trainer}
  template:
    metadata:
      labels: {app: panjue-trainer}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8080"}
    spec:
      containers:
        - name: panjue
          args: [trainer]
          resources:
            requests: {cpu: 500m, memory: 1Gi}
            limits: {memory: 4Gi}
          readinessProbe:
            httpGet: {path: /readyz, port: web}
            timeoutSeconds: 5
